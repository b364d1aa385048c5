"""Reading English and a few other languages with word tables, and no model."""
