"""A component that annotates many docs in one go."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from spacy.pipeline import Pipe
from spacy.tokens import Doc

_BATCH_TOKENS = 10_000


class BatchPipe(Pipe):
    name: str

    @abstractmethod
    def annotate(self, docs: Sequence[Doc]) -> None: ...

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs
            del docs  # So that the next batch can reuse their memory.


def _batches(stream: Iterable[Doc], most_docs: int) -> Iterator[list[Doc]]:
    """Batches bounded in tokens as well as in docs, so that long docs do not pile up."""
    docs = iter(stream)
    while True:
        batch, tokens = [], 0
        for doc in islice(docs, most_docs):
            batch.append(doc)
            tokens += len(doc)
            if tokens >= _BATCH_TOKENS:
                break
        if not batch:
            return
        yield batch
