Feature: A private poker table

  Scenario: Host
    When I open a table for "poker holdem 1/2 private"
    And I count my chips
    Then the answer contains "200 more on tables"
    When I wait for the other bots
    And a game starts
    And I wait for the other bots
    And I add a house bot
    And I remove a house bot
    And I sit out
    And I sit back in
    And I rebuy
    Then I am refused as "illegal"
    When I cancel the action that I gave ahead of my turn
    Then I am refused as "not-found"
    When I wait for the other bots
    And I play to the end as "random"

  Scenario: Friend
    When I sit at the table of "Host"
    And I wait for the other bots
    And I add a house bot
    Then I am refused as "forbidden"
    When I wait for the other bots
    And I wait for the other bots
    And I play to the end as "house"
    And I stand up
