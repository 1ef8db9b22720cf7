cmake_minimum_required(VERSION 3.22)
project(spmv LANGUAGES CXX)
find_package(gpulab REQUIRED)
gpulab_add_lab(spmv SOURCES plugin.cpp)
