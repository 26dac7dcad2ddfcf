"""From corpus files to gold Docs and trained pipelines."""
