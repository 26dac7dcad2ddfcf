"""A fine-tuned XLM-R that labels words. It knows no language, and needs the `trf` extra."""

import random
from collections.abc import Iterator, Sequence

import torch
from transformers import AutoModel, AutoTokenizer

from spacy_lowres.pipeline.transformers import cheapen

MODEL = "FacebookAI/xlm-roberta-base"
_LAYERS = 8
_BATCH = 8
_RATE = 7e-5
_UNKNOWN = -100

#: A word's value in each column, such as part of speech and case. None is a value that the corpus does not give.
Label = Sequence[str | None]


class Teacher(torch.nn.Module):
    """The model's lower layers, and for each column a linear layer over a word's first and last piece."""

    def __init__(self, labels: list[list[Label]]) -> None:
        super().__init__()
        columns = zip(*(label for sentence in labels for label in sentence), strict=True)
        self.columns = [sorted({value for value in column if value is not None}) for column in columns]
        self.pieces = AutoTokenizer.from_pretrained(MODEL)
        self.encoder = AutoModel.from_pretrained(MODEL, num_hidden_layers=_LAYERS, add_pooling_layer=False)
        cheapen(self.encoder)
        self.heads = torch.nn.Linear(2 * self.encoder.config.hidden_size, sum(map(len, self.columns)))

    def forward(self, sentences: list[list[str]]) -> tuple[torch.Tensor, ...]:
        """For each column, the scores of every word's values."""
        batch = self.pieces(sentences, is_split_into_words=True, padding=True, return_tensors="pt")
        states = self.encoder(**batch.to(self.encoder.device)).last_hidden_state
        # A word of invisible characters has no piece, and is read at the start of its sentence.
        spans = [
            (row, batch.word_to_tokens(row, word) or (0, 1))
            for row, words in enumerate(sentences)
            for word in range(len(words))
        ]
        rows, firsts, lasts = map(list, zip(*((row, start, end - 1) for row, (start, end) in spans), strict=True))
        scores = self.heads(torch.cat([states[rows, firsts], states[rows, lasts]], dim=1))
        return scores.split([len(values) for values in self.columns], dim=1)

    def learn(self, sentences: list[list[str]], labels: list[list[Label]], epochs: int) -> Iterator[float]:
        """Yields each epoch's mean loss."""
        steps = epochs * -(-len(sentences) // _BATCH)
        groups = [
            {"params": self.encoder.encoder.parameters(), "lr": _RATE},
            {"params": self.heads.parameters(), "lr": 10 * _RATE},
        ]
        optimizer = torch.optim.AdamW(groups, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min(10 * (n + 1) / steps, 1 - n / steps))
        for _ in range(epochs):
            self.train()
            batches = self._batches(sentences, _BATCH, jitter=6)
            random.shuffle(batches)
            total = 0.0
            for batch in batches:
                loss = self._loss(self([sentences[n] for n in batch]), [label for n in batch for label in labels[n]])
                loss.backward()
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
                total += loss.item()
            yield total / len(batches)

    @torch.inference_mode()
    def label(self, sentences: list[list[str]]) -> list[list[tuple[str, ...]]]:
        self.eval()
        labels: list[list[tuple[str, ...]]] = [[] for _ in sentences]
        for batch in self._batches(sentences, 2 * _BATCH):
            scores = self([sentences[n] for n in batch])
            best = (
                [values[n] for n in column.argmax(dim=1).tolist()]
                for values, column in zip(self.columns, scores, strict=True)
            )
            words = zip(*best, strict=True)
            for n in batch:
                labels[n] = [next(words) for _ in sentences[n]]
        return labels

    def _loss(self, scores: tuple[torch.Tensor, ...], labels: list[Label]) -> torch.Tensor:
        losses = []
        for values, column, gold in zip(self.columns, scores, zip(*labels, strict=True), strict=True):
            wanted = torch.tensor([_UNKNOWN if value is None else values.index(value) for value in gold])
            losses.append(torch.nn.functional.cross_entropy(column, wanted.to(column.device), reduction="sum"))
        # Each word counts alike, though batches of short sentences have fewer.
        return torch.stack(losses).sum() / (16 * _BATCH)

    def _batches(self, sentences: list[list[str]], size: int, jitter: float = 0) -> list[list[int]]:
        """Sentences of like length go together, which saves padding."""
        lengths = [len(ids) for ids in self.pieces(sentences, is_split_into_words=True).input_ids]
        order = sorted(range(len(sentences)), key=lambda n: lengths[n] + jitter * random.random())
        return [order[start : start + size] for start in range(0, len(order), size)]
