wayfield_test_folder(core wayfield::wayfield)
