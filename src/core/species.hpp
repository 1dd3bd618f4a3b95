#pragma once

#include "motes/species.hpp"
