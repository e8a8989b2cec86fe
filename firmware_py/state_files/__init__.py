"""Two ways to keep something small outside the record. Neither is spoilt by a power cut."""
