urge_suite(scenes)
