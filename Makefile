# Each target installs the Debian packages that it lacks, and leaves the building to CMake.
#   make            builds build/bin/wayfield
#   make demo       drives through the example orchard, into out/
#   make test       runs the tests that need only Debian's packages; those on real data need WAYFIELD_DATA
#   make test-all   also runs those that need Python packages, which micromamba fetches
#   make sanitize   runs the tests under the address, undefined-behaviour and thread sanitizers; takes many minutes
#   make vectors    runs the tests on each vector instruction set of this processor
#   make compilers  builds with g++ 11 and clang too, and compares their routes; this takes many minutes
#   make deb        makes the Debian packages, in build/packages
#   make wheel      makes a wheel for Python 3.11, in build/packages; needs micromamba
#   make bench      compares Wayfield with OMPL, OpenCV, CHOLMOD and Ipopt; BENCH_ARGS goes to the program
#   make fuzz       feeds damaged files to each of FUZZ_READERS (all) for FUZZ_SECONDS (300) of CPU time
#   make lint       checks format and style; needs micromamba

BUILD ?= build

# With paths relative to the checkout, another copy of it, such as pip's, reuses what is compiled here.
export CCACHE_BASEDIR := $(CURDIR)

BUILD_PACKAGES := g++ cmake ninja-build ccache libfmt-dev libhwy-dev libtbb-dev \
	libyaml-cpp-dev libpng-dev libjpeg-dev nlohmann-json3-dev libcli11-dev libceres-dev libeigen3-dev \
	libsqlite3-dev libzstd-dev liblz4-dev libbz2-dev zlib1g-dev liblzma-dev libgeos-dev libgdal-dev libgeographiclib-dev \
	liblzf-dev libminizip-dev cyclonedds-dev cyclonedds-tools
TEST_PACKAGES := libgtest-dev libgmock-dev chromium libompl-dev liboctomap-dev libfastrtps-dev python3
BENCH_PACKAGES := libompl-dev libopencv-imgproc-dev libsuitesparse-dev libopenblas-serial-dev coinor-libipopt-dev
DEB_PACKAGES := dpkg-dev file
LINT_PACKAGES := clang-format-16 clang-tidy-16 g++-11 git python3
FUZZ_PACKAGES := clang-16 libclang-rt-16-dev llvm-16
FUZZ_SECONDS ?= 300
OTHER_COMPILERS ?= g++-11 clang++-16

# $(call set_up,OPTIONS,MORE_PACKAGES) turns on those named of TESTS, BENCH and PYTHON, and the others off.
define set_up
	@tools/install_packages $(BUILD_PACKAGES) $2 \
		$(if $(filter TESTS,$1),$(TEST_PACKAGES)) $(if $(filter BENCH,$1),$(BENCH_PACKAGES))
	@$(if $(filter PYTHON,$1),python=$$(tools/python_environment)/bin/python &&) \
		cmake --preset release -B $(BUILD) --log-level=WARNING $(if $(filter PYTHON,$1),-DPython_EXECUTABLE="$$python") \
		$(foreach option,TESTS BENCH PYTHON,-DWAYFIELD_$(option)=$(if $(filter $(option),$1),ON,OFF)) >/dev/null
endef

run_tests = ctest --test-dir $1 --parallel $$(nproc) --output-on-failure --no-tests=error

define build_and_test
	cmake --build $(BUILD)
	$(call run_tests,$(BUILD))
endef

.PHONY: all demo test test-all sanitize vectors compilers deb wheel bench bench-build fuzz lint clean
.NOTPARALLEL:

all:
	$(call set_up,)
	cmake --build $(BUILD)

demo: all
	$(BUILD)/bin/wayfield simulate examples/orchard/scenario.yaml -o out
	@echo "Open $(CURDIR)/out/report.html in a browser."

test:
	$(call set_up,TESTS)
	$(build_and_test)

test-all:
	$(call set_up,TESTS PYTHON,$(DEB_PACKAGES) git)
	$(build_and_test)

sanitize: export TSAN_OPTIONS := suppressions="$(CURDIR)/tests/thread_sanitizer.supp"
sanitize:
	@tools/install_packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	set -e; for preset in sanitize sanitize-threads; do \
		cmake --preset $$preset -B $(BUILD)-$$preset --log-level=WARNING; \
		cmake --build $(BUILD)-$$preset; \
		$(call run_tests,$(BUILD)-$$preset); \
	done

vectors:
	$(call set_up,TESTS)
	cmake --build $(BUILD)
	set -e; holder=$(abspath $(BUILD))/bin/libvector_target.so; for target in $$(LD_PRELOAD=$$holder env); do \
		echo "== $$target"; WAYFIELD_VECTORS=$$target LD_PRELOAD=$$holder $(call run_tests,$(BUILD)); \
	done

compilers: all
	@tools/install_packages $(subst clang++,clang,$(OTHER_COMPILERS))
	set -e; for compiler in $(OTHER_COMPILERS); do \
		cmake --preset release -B $(BUILD)-$$compiler --log-level=WARNING \
			-DCMAKE_CXX_COMPILER=$$compiler -DCMAKE_CXX_FLAGS=-Werror; \
		cmake --build $(BUILD)-$$compiler --target wayfield_cli; \
		tools/compare_programs $(BUILD)/bin/wayfield $(BUILD)-$$compiler/bin/wayfield; \
	done

deb: all
	@tools/install_packages $(DEB_PACKAGES)
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/packages

wheel:
	@tools/install_packages $(BUILD_PACKAGES)
	python=$$(tools/python_environment)/bin/python && CXX=$${CXX:-c++} CMAKE_CXX_COMPILER_LAUNCHER=ccache "$$python" -m pip wheel . \
		--no-build-isolation --no-deps --no-index --config-settings=build-dir=$(BUILD)-wheel --wheel-dir $(BUILD)/packages

bench: bench-build
	$(BUILD)/bin/wayfield_bench $(BENCH_ARGS)

bench-build:
	$(call set_up,BENCH)
	cmake --build $(BUILD) --target wayfield_bench

fuzz:
	@tools/install_packages $(BUILD_PACKAGES) $(FUZZ_PACKAGES)
	@cmake --preset fuzz -B $(BUILD)-fuzz --log-level=WARNING >/dev/null
	cmake --build $(BUILD)-fuzz --target wayfield_fuzz
	set -e; for reader in $(or $(FUZZ_READERS),$$($(BUILD)-fuzz/bin/wayfield_fuzz)); do \
		TMPDIR=/dev/shm $(BUILD)-fuzz/bin/wayfield_fuzz $$reader $(FUZZ_SECONDS) $(BUILD)-fuzz/corpus; \
	done

lint:
	$(call set_up,TESTS BENCH PYTHON,$(LINT_PACKAGES))
	tools/lint $(BUILD)

clean:
	rm -rf $(BUILD) $(addprefix $(BUILD)-,sanitize sanitize-threads fuzz wheel $(OTHER_COMPILERS)) out
