"""The CP-SAT back end. It is imported only when needed, because that takes half a second."""
