# `expect A B` ends the session with a failing status unless A equals B.
define expect
  if $arg0 != $arg1
    echo expected $arg0 to be $arg1, but it is\040
    output $arg0
    quit 1
  end
end
