find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without the sloppiness, ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE_PROGRAM})
    # Clones in different folders share their objects. The base directory makes ccache's paths
    # relative, and this option does it for debug information and for __FILE__ in unity builds.
    add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()

set(ROLLSCOPE_STANDARD_HEADERS
    <algorithm> <array> <chrono> <functional> <map> <memory> <optional> <ranges> <set> <span>
    <stop_token> <string> <unordered_map> <variant> <vector> <fmt/format.h>)

# Gives a target every source under a folder, and the project's warnings.
# In a unity build each subfolder is one translation unit.
function(rollscope_sources target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/app/main\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${parent} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    # AUTOMOC runs again only when a file that it knows changes, so a new one must change this list.
    cmake_path(GET folder FILENAME leaf)
    set(listing ${CMAKE_CURRENT_BINARY_DIR}/${target}_${leaf}_sources.txt)
    file(CONFIGURE OUTPUT ${listing} CONTENT "${sources}" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${listing})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # Designated initialisers leave members out on purpose.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endfunction()
