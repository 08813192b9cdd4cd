"""From stored results to final grades: overrides and lateness. No student code runs here."""
