# Read by CTest. Asks a test program for its suites, and makes a test of each, as PROGRAM.SUITE.

# These start first, in this order, so that no core is left alone with one at the end.
set(slow_suites TestMonkey TestAccessibility TestPresenting TestLessonWindow TestChallenges
    TestLessonsUnderKnobs TestWebPage TestExport TestManual)

function(rollscope_register_suites name program working_directory)
    execute_process(COMMAND ${program} --list-suites OUTPUT_VARIABLE listing RESULT_VARIABLE result)
    string(REGEX MATCHALL "[^\n]+" suites "${listing}")
    if(NOT result EQUAL 0 OR NOT suites)
        add_test(${name}.could_not_list_its_suites false)
        return()
    endif()
    foreach(suite IN LISTS suites)
        add_test(${name}.${suite} ${program} ${suite})
        set_tests_properties(${name}.${suite} PROPERTIES
            WORKING_DIRECTORY ${working_directory} TIMEOUT 900)
        list(FIND slow_suites ${suite} place)
        if(place GREATER_EQUAL 0)
            math(EXPR cost "1000 - ${place}")
            set_tests_properties(${name}.${suite} PROPERTIES COST ${cost})
        endif()
    endforeach()
endfunction()
