wayfield_test_folder(control wayfield::wayfield hwy::hwy)
