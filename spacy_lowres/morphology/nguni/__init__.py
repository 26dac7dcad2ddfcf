"""The grammar of Zulu, Xhosa, Ndebele and Swati, and the analyser that chooses among the readings that it allows."""
