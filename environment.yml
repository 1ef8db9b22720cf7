# The whole toolchain with no root, for clusters:
#   conda env create -f environment.yml && conda activate gpulab && ./quickstart
name: gpulab
channels: [conda-forge, nodefaults]
dependencies:
  - gxx=14
  - binutils
  - cmake>=3.25
  - ninja
  - pkg-config
  - libboost-devel
  - yaml-cpp
  - cli11
  - fmt
  - nlohmann_json
  - openssl
  - libpng
  - zlib
  - libhwy
  - openblas
  - libarchive
  - libutf8proc
  - libseccomp
  - elfutils
  - bubblewrap
  - qt6-main
  - qt6-charts
  - libgl-devel
  - fonts-conda-forge
  - cmark-gfm
  - pandoc
  - gettext
  - gtest
  - gmock
  - poppler
  # For a driver from before CUDA 13, or a GPU from before compute capability 7.5, ask for cuda-version=12.
  - cuda-version=13
  - cuda-nvcc
  - cuda-cudart-static
  - cuda-cupti-dev
  - cuda-sanitizer-api
  - libcublas-dev
