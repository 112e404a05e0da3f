wayfield_test_folder(navigation wayfield::simulation)
