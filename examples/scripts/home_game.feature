Feature: A short sit-and-go between friends

  Scenario: Host
    When I open a table for "poker sng 100 fast own chips"
    And I set the stakes to "turbo stack 500"
    And I invite "Friend" to my table
    And I invite "Pest" to my table
    And I wait for the other bots
    And I remove "Pest" from my table
    And I let "Pest" back to my table
    And I start the sit-and-go now
    And I pause the table
    And I resume the table
    And I end the night
    And I wait for the other bots
    And I play to the end as "random"
    And I ask for the summary of the night

  Scenario: Friend
    When I accept the challenge
    And I wait for the other bots
    And I wait for the other bots
    And I play to the end as "random"

  Scenario: Pest
    When I accept the challenge
    And I wait for the other bots
    And I wait for the other bots
