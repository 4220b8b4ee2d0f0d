"""An LSTM and a training loop in TensorFlow, for the paper's network and the Yelp branch."""
