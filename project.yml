title: spacy_lowres pipelines
description: Builds the pipelines from public corpora. See docs/workflow.md.

vars:
  name: mi # or ki, zu, xh, nr, ss, mr, el, el_gdt

workflows:
  build: [fetch, convert, train, evaluate, package]
  all: [fetch, convert, train, evaluate, package, bundle]

commands:
  - name: fetch
    help: Download the corpora to assets/, or copy them from SPACY_LOWRES_MIRROR, and check their SHA-256
    script: ["python -m spacy_lowres.training.workflow fetch ${vars.name}"]
  - name: convert
    help: Write the training, development and test Docs
    script: ["python -m spacy_lowres.training.workflow convert ${vars.name}"]
  - name: train
    help: Run spacy train with the pipeline's config
    script: ["python -m spacy_lowres.training.workflow train ${vars.name}"]
  - name: evaluate
    help: Score the test sets, and save the pipeline with its scores and credits
    script: ["python -m spacy_lowres.training.workflow evaluate ${vars.name}"]
  - name: package
    help: Run spacy package, and put the wheel in dist/
    script: ["python -m spacy_lowres.training.workflow package ${vars.name}"]
  - name: bundle
    help: Replace the pipeline in spacy_lowres/trained/
    script: ["python -m spacy_lowres.training.workflow bundle ${vars.name}"]

  - name: rebuild
    help: Build, package and bundle all eight pipelines
    script:
      - python -m spacy project run all . --vars.name=mi
      - python -m spacy project run all . --vars.name=ki
      - python -m spacy project run all . --vars.name=zu
      - python -m spacy project run all . --vars.name=xh
      - python -m spacy project run all . --vars.name=nr
      - python -m spacy project run all . --vars.name=ss
      - python -m spacy project run all . --vars.name=mr
      - python -m spacy project run all . --vars.name=el
  - name: el_gdt
    help: Build and package the Greek pipeline that also learns from the non-commercial GDT treebank
    script: ["python -m spacy project run build . --vars.name=el_gdt"]

  - name: papers
    help: Rerun the published systems' experiments
    script: ["python -m benchmarks.papers"]
  - name: speed
    help: Time every pipeline beside its peer
    script: ["python -m benchmarks.speed"]
  - name: memory
    help: Watch memory over a stream of ten million words
    script: ["python -m benchmarks.memory"]
