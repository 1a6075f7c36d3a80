cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

find_package(referee 0.1 REQUIRED)
add_executable(user ../user.cpp)
target_link_libraries(user PRIVATE referee::algorithms)
add_executable(game_user ../game_user.cpp)
target_link_libraries(game_user PRIVATE referee::games)
