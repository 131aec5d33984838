print("passes by exiting with 0")
