#pragma once

#include "motes/extent.hpp"
