"""The answers: classical machine learning on numpy and scipy, one module per topic."""
