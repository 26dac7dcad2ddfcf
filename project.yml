title: spacy_lowres pipelines
description: Builds the pipelines from public corpora. See docs/workflow.md.

vars:
  name: mi # or ki, zu, xh, nr, ss, mr, el, el_gdt

directories: [assets, build, configs, corpora, dist]

workflows:
  build: [fetch, convert, train, evaluate, package]
  all: [fetch, convert, train, evaluate, package, bundle]

commands:
  # Not under `assets`, whose check is MD5 and lets a mismatch pass.
  - name: fetch
    help: Download the corpora to assets/, or copy them from SPACY_LOWRES_MIRROR, and check their SHA-256
    script: ["python -m corpora.workflow fetch ${vars.name}"]

  - name: convert
    help: Write the training, development and test Docs
    script: ["python -m corpora.workflow convert ${vars.name}"]
    deps: [corpora, "configs/${vars.name}.cfg"]
    outputs: ["build/${vars.name}/corpus"]

  - name: train
    help: Train the pipeline
    script:
      - >-
        python -m spacy train configs/${vars.name}.cfg --output build/${vars.name}/training
        --paths.train build/${vars.name}/corpus/train.spacy --paths.dev build/${vars.name}/corpus/dev.spacy
        --paths.resources build/${vars.name}/corpus/resources.json
    deps: ["build/${vars.name}/corpus", "configs/${vars.name}.cfg"]
    outputs: ["build/${vars.name}/training/model-last"]

  - name: evaluate
    help: Score the test sets, and save the pipeline with its scores and credits
    script: ["python -m corpora.workflow evaluate ${vars.name}"]
    deps: ["build/${vars.name}/training/model-last", "build/${vars.name}/corpus"]
    outputs: ["build/${vars.name}/pipeline"]

  - name: package
    help: Make the pipeline installable, as a wheel in dist/
    script:
      - python -m spacy package build/${vars.name}/pipeline build/${vars.name} --build wheel --force
      - python -m corpora.workflow collect ${vars.name}
    deps: ["build/${vars.name}/pipeline"]
    outputs: [dist]

  - name: bundle
    help: Replace the pipeline in spacy_lowres/trained/
    script: ["python -m corpora.workflow bundle ${vars.name}"]
    deps: ["build/${vars.name}/pipeline"]
    outputs: ["spacy_lowres/trained/${vars.name}"]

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

  - name: mr_trf
    help: Build Marathi with a transformer, on a GPU if there is one. Needs the trf extra
    script:
      - python -m corpora.workflow convert mr_trf
      - python -m corpora.workflow train mr_trf
      - python -m corpora.workflow evaluate mr_trf
  - name: el_trf
    help: Build Greek with a transformer, on a GPU if there is one. Needs the trf extra
    script:
      - python -m corpora.workflow convert el_trf
      - python -m corpora.workflow train el_trf
      - python -m corpora.workflow evaluate el_trf
  - name: teach
    help: Fine-tune a transformer for mr or el, and replace its labels on raw text. Needs the trf extra
    script: ["python -m corpora.teaching.teach ${vars.name}"]

  - name: papers
    help: Rerun the published systems' experiments
    script: ["python -m benchmarks.papers"]
  - name: speed
    help: Time every pipeline beside its peer
    script: ["python -m benchmarks.speed"]
  - name: memory
    help: Watch memory over a stream of ten million words
    script: ["python -m benchmarks.memory"]
