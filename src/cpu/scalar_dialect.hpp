#pragma once

#include "motes/detail/scalar_dialect.hpp"
