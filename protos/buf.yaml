version: v2
lint:
  use:
    - STANDARD
    - COMMENT_RPC
  except:
    # Google's API guidelines return the resource itself, or an Operation.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
  ignore:
    # Put there by `make install`, so that the API compiles offline.
    - google
breaking:
  use:
    - FILE
