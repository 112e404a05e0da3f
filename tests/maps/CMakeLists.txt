wayfield_test_folder(maps wayfield::wayfield hwy::hwy)
