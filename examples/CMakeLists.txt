cmake_minimum_required(VERSION 3.20)
project(motes_examples LANGUAGES CXX)

find_package(motes 0.1 REQUIRED COMPONENTS engine app)

add_executable(step step/step.cpp)
target_link_libraries(step PRIVATE motes::engine)

add_executable(chase chase/chase.cpp)
target_link_libraries(chase PRIVATE motes::app)

add_executable(vicsek vicsek/vicsek.cpp)
target_link_libraries(vicsek PRIVATE motes::app)
motes_add_law(vicsek vicsek/vicsek.law)
