"""The paper's network: its inputs, layers, training and saved form."""
