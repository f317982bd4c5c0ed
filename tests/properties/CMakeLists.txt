urge_suite(properties)
