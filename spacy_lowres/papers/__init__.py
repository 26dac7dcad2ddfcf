"""The five published systems, with the learners that only they use."""
