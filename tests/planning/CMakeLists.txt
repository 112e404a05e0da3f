wayfield_test_folder(planning wayfield::wayfield wayfield::io)
