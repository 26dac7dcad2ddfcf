from spacy_lowres.cli import main

main()
