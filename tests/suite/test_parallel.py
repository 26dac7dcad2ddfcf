import gc
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import spacy

import spacy_lowres
from tests.suite.samples import TEXTS, results, same_as


def test_memory_zones_free_new_words_and_keep_the_labels(name, texts, expected):
    nlp = spacy_lowres.load(name)
    for number in range(3):
        word = "ngimbonile" + "ka" * number
        with nlp.memory_zone():
            assert results(nlp.pipe(texts), nlp) == same_as(expected)
            assert nlp(word).text in nlp.vocab.strings
        assert word not in nlp.vocab.strings
    assert results(nlp.pipe(texts), nlp) == same_as(expected)


def test_one_pipeline_in_several_threads(name, nlp, request):
    words = TEXTS[name].split()
    texts = [" ".join([*words[start:], words[start] * 2]) for start in range(len(words))] * 2
    fresh = spacy_lowres.load(name)
    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(4) as threads:
        docs = list(threads.map(fresh, texts))
    assert results(docs, nlp) == same_as(results(map(nlp, texts), nlp))
    assert gc.isenabled()


@pytest.mark.parametrize("setting", [gc.enable, gc.disable])
def test_the_garbage_collector_is_left_as_the_program_set_it(setting, request):
    request.addfinalizer(gc.enable)
    nlp = spacy_lowres.load("ki")
    setting()
    for _ in nlp.pipe(["Mundu mwega"] * 3, batch_size=2):
        assert gc.isenabled() == (setting is gc.enable)
    nlp = spacy.blank("ki")
    nlp.add_pipe("grapheme_accenter")
    with pytest.raises(ValueError, match="no weights"):
        nlp("Mundu")
    assert gc.isenabled() == (setting is gc.enable)


def test_pipelines_in_one_process_do_not_disturb_each_other(bundled, nlp, texts, expected):
    docs = list(nlp.pipe(texts))
    for other in TEXTS:
        list(bundled(other).pipe(texts))
    assert results(docs, nlp) == same_as(expected)
    assert results(nlp.pipe(texts), nlp) == same_as(expected)


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_two_processes_give_the_same_results(every_component, method, monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    nlp, texts = every_component, [*TEXTS.values(), ""]
    docs = nlp.pipe(texts, n_process=2, batch_size=2)
    assert results(docs, nlp) == same_as(results(nlp.pipe(texts), nlp))


def test_dask_workers_give_the_same_results(bundled):
    distributed = pytest.importorskip("distributed")
    import dask.bag

    def analyse(texts, name):
        import spacy_lowres
        from spacy_lowres.pipeline.records import token_records

        nlp = spacy_lowres.load(name)
        with nlp.memory_zone():
            return [token_records(doc) for doc in nlp.pipe(texts)]

    texts = TEXTS["zu"].splitlines() * 2
    local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster):
        found = dask.bag.from_sequence(texts, npartitions=2).map_partitions(analyse, "zu").compute()
    assert found == analyse(texts[:2], "zu") * 2
