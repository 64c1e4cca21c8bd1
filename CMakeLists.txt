cmake_minimum_required(VERSION 3.25)
project(Rollscope VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1>=0.2.5)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

option(ROLLSCOPE_FUZZ "Build only the model and its fuzzers, with Clang" OFF)

include(cmake/Targets.cmake)

add_subdirectory(model)
add_subdirectory(tests/fuzz)

if(ROLLSCOPE_FUZZ)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg Test)
find_package(GIF 5.1 REQUIRED)
add_subdirectory(views)
add_subdirectory(app)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

enable_testing()
add_subdirectory(tests)
