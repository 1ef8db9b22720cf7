cmake_minimum_required(VERSION 3.22)
project(histogram LANGUAGES CXX)
find_package(gpulab REQUIRED)
gpulab_add_lab(histogram SOURCES plugin.cpp)
