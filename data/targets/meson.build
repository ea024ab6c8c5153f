target_resources = []
