// The everyday parts of Thrust. Each of its headers brings them all.
#pragma once

#include <iostream>

#include "thrust/sequential.h"
#include "thrust/vectors.h"

#define THRUST_VERSION 300000
#define THRUST_MAJOR_VERSION 3
#define THRUST_MINOR_VERSION 0
