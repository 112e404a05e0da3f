wayfield_test_folder(survey wayfield::survey)
