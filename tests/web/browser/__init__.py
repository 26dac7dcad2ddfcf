"""The page in Chromium. As a package, these tests share one browser, and close it before any others run."""
