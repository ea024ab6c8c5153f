example_resources = []
