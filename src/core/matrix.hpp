#pragma once

#include "motes/matrix.hpp"
