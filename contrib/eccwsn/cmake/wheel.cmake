# The module, the runner and the tests, against an installed ns-3.
include(${CMAKE_CURRENT_LIST_DIR}/find-ns3.cmake)

# ns-3 modules are included as "ns3/NAME.h", whatever their folder.
set(forwarding ${PROJECT_BINARY_DIR}/include)
set(all_includes "")
foreach(header IN LISTS module_headers)
  cmake_path(GET header FILENAME name)
  file(RELATIVE_PATH path ${forwarding}/ns3 ${CMAKE_CURRENT_SOURCE_DIR}/${header})
  file(CONFIGURE OUTPUT ${forwarding}/ns3/${name} CONTENT "#include \"${path}\"\n")
  string(APPEND all_includes "#include \"ns3/${name}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${forwarding}/ns3/eccwsn-module.h CONTENT "${all_includes}")

install(FILES ${module_headers} ${forwarding}/ns3/eccwsn-module.h DESTINATION include/ns3)

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_library(eccwsn-ns3 SHARED ${module_sources})
# ns-3's headers take longer than most sources, so a few large units build fastest.
# Each source names its log component g_log, so within a unit that name stands for one of its own.
set_target_properties(eccwsn-ns3 PROPERTIES UNITY_BUILD_MODE GROUP UNITY_BUILD_UNIQUE_ID g_log)
foreach(source IN LISTS module_sources)
  set(group network)
  if(source MATCHES "^model/(link|routing)/")
    set(group links)
  elseif(source MATCHES "^model/lifetime/")
    set(group lifetime)
  elseif(source MATCHES "^model/")
    set(group nodes)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_include_directories(eccwsn-ns3 PUBLIC ${forwarding})
target_include_directories(eccwsn-ns3 SYSTEM PUBLIC ${ns3_include})
target_compile_definitions(eccwsn-ns3 PUBLIC ${ns3_definitions})
target_link_libraries(eccwsn-ns3 PUBLIC eccwsn-device eccwsn-crypto)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto) # For captures of secured frames.
target_link_libraries(eccwsn-ns3 PRIVATE OpenSSL::Crypto)
link_ns3(eccwsn-ns3 PUBLIC ${ns3_modules})

find_package(nlohmann_json 3.10 REQUIRED)
file(GLOB runner_sources CONFIGURE_DEPENDS runner/json/*.cc)
add_executable(eccwsn-runner ${runner_sources})
target_link_libraries(eccwsn-runner PRIVATE eccwsn-ns3 nlohmann_json::nlohmann_json)
target_compile_options(eccwsn-runner PRIVATE -O1) # It only reads and writes JSON, and builds faster so.

# Python's schema of a scenario is made from the runner's table of keys.
set(scenario_keys ${CMAKE_CURRENT_BINARY_DIR}/scenario-keys.json)
add_custom_command(TARGET eccwsn-runner POST_BUILD COMMAND eccwsn-runner --keys > ${scenario_keys}
                   BYPRODUCTS ${scenario_keys})
install(FILES ${scenario_keys} DESTINATION share/eccwsn)

if(ECCWSN_TESTS)
  add_executable(eccwsn-ns3-test ${module_tests} test/main/test-runner.cc)
  target_link_libraries(eccwsn-ns3-test PRIVATE eccwsn-ns3)
  target_compile_options(eccwsn-ns3-test PRIVATE -O0)
  # ns-3 runs one suite in a process.
  foreach(suite IN ITEMS eccwsn eccwsn-network eccwsn-lifetime eccwsn-agreement eccwsn-links eccwsn-lorawan eccwsn-tsch
                         eccwsn-tsch-lifetime eccwsn-harvest eccwsn-shortcuts)
    add_test(NAME ns3-${suite} COMMAND eccwsn-ns3-test --verbose --suite=${suite})
  endforeach()
  # Scripts use modules that this one does not depend on.
  add_executable(eccwsn-scripts-test test/scripts/scripts-test-suite.cc test/main/test-runner.cc)
  target_link_libraries(eccwsn-scripts-test PRIVATE eccwsn-ns3)
  link_ns3(eccwsn-scripts-test PRIVATE applications wifi aodv)
  target_compile_options(eccwsn-scripts-test PRIVATE -O0)
  add_test(NAME ns3-eccwsn-scripts COMMAND eccwsn-scripts-test --verbose --suite=eccwsn-scripts)
  add_test(NAME runner COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test/runner/test_runner.py
                               $<TARGET_FILE:eccwsn-runner>)

  # It cannot load the module, whose headers would get two TypeIds. What it leaves unresolved, it never calls.
  set(parsers apps/eccwsn-message link/mac-format link/tsch/tsch-frame link/lpl/internal/lpl-frame
              routing/rpl/internal/rpl-messages)
  list(TRANSFORM parsers REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/model/\\1.cc")
  add_fuzzer(frames TARGET test/fuzz/frames.cc PARSERS ${parsers} LIKE eccwsn-ns3 RUNS 50000
             OPTIONS "$<FILTER:$<TARGET_PROPERTY:eccwsn-ns3,LINK_LIBRARIES>,INCLUDE,/libns3>"
                     -Wl,-rpath,${ns3_library_folder},--unresolved-symbols=ignore-all)

  # Each example, with what it must print.
  function(add_example name output)
    add_executable(eccwsn-${name} examples/eccwsn-${name}.cc)
    set_target_properties(eccwsn-${name} PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(eccwsn-${name} PRIVATE eccwsn-ns3)
    target_compile_options(eccwsn-${name} PRIVATE -O0)
    add_test(NAME example-${name} COMMAND eccwsn-${name})
    set_tests_properties(example-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
  endfunction()
  add_example(star "lifetime: [1-9].*delivery: (99|100)")
  add_example(mesh "day [1-9][0-9.]*: 7 alive")
  add_example(lorawan "lifetime: [1-9][0-9][0-9][0-9].*delivery: (8|9|100).*a handshake takes [1-9]")
  add_example(own-mac "always-on: [1-5][.][0-9]* days.*WakeUpMac: [0-9][0-9][0-9]")
  add_example(own-node "lifetime: [1-9].*my-node's times are assumed")
  add_example(own-protocol "delivery: 100%.*forgeries accepted: 0 of [1-9]")
  add_example(rpl "rank is [3-4][0-9][0-9].*9[5-9] of 100 datagrams")
  add_example(solar "availability: [6-9][0-9][.].*smallest panel.*it never dies")
  add_example(traces "step hello.*step finish.*step seal.*delivered from node 1")
  add_example(stock-stack "lifetime: [45][.][0-9]+ days.*[1-9][0-9]* packets")
  link_ns3(eccwsn-stock-stack PRIVATE applications)
  add_example(wifi "lifetime: 0[.][23].*delivery: (99|100)")
  link_ns3(eccwsn-wifi PRIVATE wifi olsr)
  add_test(NAME examples-agree COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test/scripts/test_examples.py
                                       $<TARGET_FILE_DIR:eccwsn-wifi>)
endif()

# The peer in bench/speed.py, built on request.
if(ECCWSN_TESTS)
  add_executable(eccwsn-stock-network EXCLUDE_FROM_ALL bench/stock-network.cc)
  target_include_directories(eccwsn-stock-network SYSTEM PRIVATE ${ns3_include})
  target_compile_definitions(eccwsn-stock-network PRIVATE ${ns3_definitions})
  link_ns3(eccwsn-stock-network PRIVATE core network mobility propagation spectrum lr-wpan internet sixlowpan)
endif()
