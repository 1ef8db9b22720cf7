cmake_minimum_required(VERSION 3.22)
project(convolution LANGUAGES CXX)
find_package(gpulab REQUIRED)
gpulab_add_lab(convolution SOURCES plugin.cpp)
