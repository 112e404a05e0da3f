wayfield_test_folder(estimation wayfield::wayfield wayfield::recording hwy::hwy)
