"""Measuring a model on texts that it was not fitted on."""
