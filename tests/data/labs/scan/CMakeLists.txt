cmake_minimum_required(VERSION 3.22)
project(scan LANGUAGES CXX)
find_package(gpulab REQUIRED)
gpulab_add_lab(scan SOURCES plugin.cpp)
