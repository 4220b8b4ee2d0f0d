"""The protocol of prediction: who takes part, what is predicted of them, and from what."""
