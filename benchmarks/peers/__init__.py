"""What a user would otherwise build with python-crfsuite, for each job.

A peer offers `train(name, docs, folder)` and `annotator(name, folder)`, which gives a function that annotates a Doc.
"""
