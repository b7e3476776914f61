# Runs in CPack. The package takes its maintainer and date from the commit that it is built from.
foreach(field IN ITEMS "CPACK_PACKAGE_CONTACT=%an <%ae>" "CPACK_HEADROOM_DATE=%aD")
    string(REPLACE "=" ";" field ${field})
    list(POP_FRONT field variable format)
    execute_process(COMMAND git -C ${CMAKE_CURRENT_LIST_DIR} log -1 --format=${format}
        OUTPUT_VARIABLE ${variable} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
