Feature: One wave of visitors
  They talk, watch, and play chess and poker. Some leave properly, and some vanish in the middle of things.

  Background:
    Given I go to the lobby
    And I think for 0.1 to 0.4 seconds

  Scenario: White
    When I challenge "Black" to "chess 3+0 white"
    And a game starts
    And I join the table's room
    And I say "good luck"
    And I make 20 moves as "random"

  Scenario: Black
    When I accept the challenge
    And I play to the end as "random"

  Scenario: Spectator
    When I watch "White"
    And I say "hello" in the lobby
    And I pause for 5 seconds
    And I drop the connection

  Scenario: Deserter
    When I challenge "Deserted" to "chess 0.25+0 white"
    And I make 3 moves as "random"
    And I drop the connection

  Scenario: Deserted
    When I accept the challenge
    And I play to the end as "random"

  Scenario: Seeker
    When I play "chess 5+0" as "random" for 15 seconds

  Scenario: Card player
    When I play "poker holdem 1/2" as "random" for 15 seconds

  # The host leaves properly, because the hall keeps a deserted table waiting for half an hour.
  Scenario: Host
    When I open a table for "poker holdem 1/2 private"
    And I join the table's room
    And I play to the end as "random"

  Scenario: Friend
    When I sit at the table of "Host"
    And I play to the end as "random"

  Scenario: Passer-by
    When I ask who is online
    And I list the tables
    And I seek "chess 7+7 white"
    And I drop the connection
