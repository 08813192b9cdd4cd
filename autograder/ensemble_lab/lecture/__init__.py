"""The lecture's CIFAR-10 experiment: rebuilding its arrays and checking its figures."""
