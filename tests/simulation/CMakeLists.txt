wayfield_test_folder(simulation wayfield::simulation)
