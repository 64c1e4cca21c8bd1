# Every build compiles the targets, so that they keep up with the model. `fuzz` also links them.
add_library(rollscope_fuzz_targets STATIC)
rollscope_sources(rollscope_fuzz_targets ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rollscope_fuzz_targets PUBLIC rollscope_model)

if(ROLLSCOPE_FUZZ)
    foreach(target Scenario Capture Quantity Kubectl)
        string(TOLOWER fuzz_${target} program)
        add_executable(${program} ../fuzz_main.cpp)
        target_compile_definitions(${program} PRIVATE ROLLSCOPE_FUZZ_TARGET=try${target})
        target_link_libraries(${program} PRIVATE rollscope_fuzz_targets)
        target_link_options(${program} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()
