"""Microsoft Office and OpenDocument files: zip archives in which a few XML parts hold the text."""
