"""What the page's server takes from the network. Past one of these, it hangs up or says no."""

CONNECTIONS = 128
CONNECTIONS_OF_ONE_ADDRESS = 48
PAGES = 64  # That are open at once.
REQUEST_BYTES = 8192  # Its headers included.
BODY_BYTES = 1024
SECONDS_FOR_A_REQUEST = 5
SECONDS_TO_TAKE_AN_UPDATE = 10
REQUESTS_AT_ONCE = 120  # Of one address.
REQUESTS_A_SECOND = 20  # Of one address, once those are used up.
ADDRESSES_REMEMBERED = 1024
OFFER_LENGTH = 40  # Characters.
